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
help: Delete the file and run `hipport convert`. If it holds changes of yours, first move them into a rule of your own.
---
id: old-generated-folder
kind: lint
builtin: true
summary: A folder that hipport generated under another name cannot be removed yet.
reason: A build file that still names the folder would fail without it, and one that uses it gets an outdated port.
severity: warning
message: "this still names `$NAME`, the generated folder's earlier name, so that folder was kept"
help: Change the name here, and run `hipport convert` on the whole project.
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
id: edited-guard-behind
kind: lint
builtin: true
summary: A guard's CUDA branch has changed since a person edited its ROCm branch.
reason: hipport never overwrites an edited branch, so the ROCm build may still run the old code.
severity: warning
message: this guard's ROCm branch was edited by hand, and its CUDA branch has changed since
help: >
  Bring the ROCm branch up to date, and then change the mark to `$NAME`. To have hipport write the branch
  again, keep only the CUDA lines and run `hipport convert`.
---
id: skipped-guard-behind
kind: lint
builtin: true
summary: A guard is out of date, in a file that hipport no longer edits.
reason: A file that is excluded, moved among bundled code or marked `ignore-file` keeps its guards, and the ROCm build still takes them.
severity: warning
message: this guard's ROCm branch does not follow its CUDA branch, and `convert` skips this file
help: >
  Let hipport convert the file again, or take its guards out with `hipport revert`. If you keep the ROCm branch
  up to date yourself, change the mark to `$NAME`.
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
help: Fix it, or list it under the `exclude` setting.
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
summary: The NVIDIA build may define USE_ROCM as zero, so guards test another macro.
reason: >
  A guard that asked whether USE_ROCM is defined would send the NVIDIA build into its ROCm branch. One that asked for
  its value would send the ROCm build into the CUDA branch wherever the zero reaches that build too.
severity: note
message: "`$NAME` may be defined here in the NVIDIA build too, so guards test `__HIP_PLATFORM_AMD__` instead"
help: If your own code tests `USE_ROCM`, see that this line makes it 1, or leaves it alone, in the ROCm build.
---
id: rocm-test-always-true
kind: lint
builtin: true
summary: A condition asks whether USE_ROCM is defined, in a project whose NVIDIA build defines it as zero.
reason: The NVIDIA build then takes the branch that is meant for ROCm. In a guard that this run cannot edit, it is an error.
severity: warning
message: "`USE_ROCM` is defined in the NVIDIA build too, by $NAME, so that build goes the ROCm way here"
help: Test `defined(__HIP_PLATFORM_AMD__)` instead. `hipport convert` does that for the guards in the files that it converts.
