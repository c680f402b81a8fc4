name: hipport check
description: Fail if a CUDA project's AMD port has fallen behind, and annotate its hazards. Needs no GPU or toolkit.
inputs:
  paths:
    description: The files and folders to check, one to a line.
    default: .
  strict:
    description: Whether warnings fail the step too.
    default: "false"
  args:
    description: More options for `hipport check`, with spaces between.
    default: ""
  sarif-file:
    description: Where to write the findings as SARIF as well, for code scanning.
    default: ""
  html-file:
    description: Where to write the HTML report as well.
    default: ""
  simulate:
    description: A shell command that builds and tests the project, to run on the CPU after the check. Needs hipcc.
    default: ""
  simulate-args:
    description: Options for `hipport simulate`, with spaces between.
    default: --compare --check
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.12"
        update-environment: false
    - name: Install hipport
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -m pip install --quiet --disable-pip-version-check --upgrade --target "$RUNNER_TEMP/hipport" "$GITHUB_ACTION_PATH"
    - name: Check
      shell: bash
      # Inputs reach the script as variables, so that the shell never reads them as code.
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PYTHONPATH: ${{ runner.temp }}/hipport
        PATHS: ${{ inputs.paths }}
        STRICT: ${{ inputs.strict }}
        ARGS: ${{ inputs.args }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        HTML_FILE: ${{ inputs.html-file }}
      run: |
        read -r -d '' -a arguments <<<"$ARGS" || true
        if [ "$STRICT" = true ]; then arguments+=(--strict); fi
        arguments+=(--)
        while IFS= read -r path; do
          if [ -n "$path" ]; then arguments+=("$path"); fi
        done <<<"$PATHS"
        check() { "$PYTHON" -P -m hipport check "$@" "${arguments[@]}"; }
        # Findings exit with 1, which must wait for the annotations.
        if [ -n "$SARIF_FILE" ]; then check --output-format sarif --output-file "$SARIF_FILE" || [ $? = 1 ]; fi
        if [ -n "$HTML_FILE" ]; then check --output-format html --output-file "$HTML_FILE" || [ $? = 1 ]; fi
        check --output-format github
    - name: Simulate
      if: inputs.simulate != ''
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        INSTALLED_IN: ${{ runner.temp }}/hipport
        COMMAND: ${{ inputs.simulate }}
        ARGS: ${{ inputs.simulate-args }}
      run: |
        read -r -d '' -a arguments <<<"$ARGS" || true
        # Not through PYTHONPATH, which the project's own tests would inherit.
        start='import sys; sys.path.insert(0, sys.argv.pop(1)); from hipport.__main__ import run; run()'
        "$PYTHON" -P -c "$start" "$INSTALLED_IN" simulate "${arguments[@]}" -- bash -eo pipefail -c "$COMMAND"
