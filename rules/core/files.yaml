id: generated-file-outdated
kind: lint
builtin: true
summary: A generated file is missing, or lacks something that the sources use.
reason: The ROCm build fails without it. Entries that are no longer used are never reported.
severity: error
message: this generated file $NAME
help: Run `hipport convert`.
---
id: generated-file-edited
kind: lint
builtin: true
summary: A generated file needs an update, but has been edited.
reason: hipport never overwrites what a person wrote.
severity: error
message: this file needs an update, but it is not as hipport wrote it, so it was left alone
help: Move your changes into a rule of your own, delete the file, and run `hipport convert`.
---
id: guard-outdated
kind: lint
builtin: true
summary: A guard's ROCm branch no longer follows its CUDA branch.
reason: While the hash in its mark matches, a ROCm branch is hipport's to refresh or remove.
severity: error
message: this guard is out of date
help: Run `hipport convert`.
---
id: guard-impossible
kind: lint
builtin: true
summary: A place needs a guard, and none can stand there.
reason: It lies among a macro's arguments or across a directive, and no header can stand in for the edit.
severity: error
message: "`$NAME` needs a ROCm branch, but a directive cuts through the code around it"
help: Move it into a small `__device__` function, and run `hipport convert` again.
---
id: edit-kept
kind: lint
builtin: true
summary: A revert leaves in place what a person edited.
reason: hipport never removes what a person wrote.
severity: warning
message: this $NAME is not as hipport wrote it, so it was kept
help: Remove it yourself if you no longer need it.
---
id: safety-check
kind: lint
builtin: true
summary: A file's conversion fails hipport's own checks.
reason: Before any write, the NVIDIA build must read the same tokens as before, and a second run must change nothing.
severity: error
message: "the port of this file failed a safety check and was not written: $NAME"
help: This is a fault in hipport. Please report it, with the file.
---
id: internal-error
kind: lint
builtin: true
summary: hipport itself fails on a file.
reason: The file is left as it is, and the other files are still converted.
severity: error
message: "hipport failed on this file, and left it as it is: $NAME"
help: This is a fault in hipport. Please report it, with the file.
---
id: nested-too-deep
kind: lint
builtin: true
summary: A file nests brackets or conditional directives more than 256 deep.
reason: That is more than compilers need allow, and most often comes of brackets that are never closed.
severity: error
message: "$NAME nest more than 256 deep here, so the file was left as it is"
help: Close what is left open, or list the file under the `exclude` setting.
---
id: ambiguous-text
kind: lint
builtin: true
summary: A file holds bytes that compilers and editors read in different ways.
reason: >
  To hipcc, the second byte of a Shift-JIS or GBK character may be a backslash, which joins the next line to a
  comment or leaves a string open. Tools also differ on whether a lone CR ends a line.
severity: error
message: "$NAME, so tools differ on what is code here; the file was left as it is"
help: Save the file as UTF-8 with LF or CRLF line ends, and run `hipport convert` again.
---
id: analysis-failed
kind: lint
builtin: true
summary: The analysis of a hazard broke down.
reason: The file is still ported, but that hazard may be missed in it.
severity: warning
message: "`$NAME` could not be checked here: $OTHER"
help: This is a fault in hipport. Please report it, with the function.
---
id: unmatched-conditional
kind: lint
builtin: true
summary: A file's conditional directives do not pair up.
reason: Which code each build sees is then unknown.
severity: error
message: this `#$NAME` has no partner, so the file was left alone
help: Add the missing `#if` or `#endif`.
examples:
  match:
    - code: "#ifdef DEBUG"
      compilers: []
  ignore: ["// #endif"]
---
id: unreadable-file
kind: lint
builtin: true
summary: A source file or folder cannot be read.
reason: What it holds is neither ported nor checked.
severity: error
message: "cannot be read: $NAME"
help: Mend it, or list it under the `exclude` setting.
---
id: path-skipped
kind: lint
builtin: true
summary: A path on the command line has nothing that hipport edits.
reason: Exclusions hold however a file is named, so that a run on a few files agrees with a full run.
severity: note
message: "nothing here was converted or checked: $NAME"
help: To port bundled, ignored or excluded sources, list them under the `include` setting.
---
id: rocm-macro-defined
kind: lint
builtin: true
summary: The project defines USE_ROCM as zero.
reason: Guards test whether the macro is defined, so the NVIDIA build would take their ROCm branches.
severity: error
message: "`$NAME` is defined here in the NVIDIA build too, which would take the ROCm branch of every guard, so nothing is converted"
help: Leave it undefined in that build. `#if USE_ROCM` reads an undefined macro as 0.
examples:
  match:
    - code: |
        #ifndef USE_ROCM
        #define USE_ROCM 0
        #endif
      compilers: []
  ignore:
    - |
      #ifdef __HIPCC__
      #define USE_ROCM 1
      #endif
