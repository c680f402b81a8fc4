from hipport.cli.main import main

main(prog_name="hipport")
