id: kernels-not-read
kind: lint
builtin: true
summary: Kernels lie in a file that hipport does not read as C++.
reason: It is a template, a notebook, a string or a language of its own, in which an edit could do harm.
severity: warning
message: the kernels in this $NAME were not converted or checked
help: >
  Move them into a `.cuh` file that this one includes. Or run `hipport check` on the C++ that comes of it, and make
  the edits here by hand.
---
id: file-not-understood
kind: lint
builtin: true
summary: A file that mentions CUDA cannot be parsed.
reason: How it uses CUDA is unknown.
severity: warning
message: "this file mentions CUDA, and was not checked: $NAME"
help: Fix it, or list it under the `exclude` setting.
---
id: analysis-incomplete
kind: lint
builtin: true
summary: An analysis stopped at one of its limits, or at code that it cannot parse.
reason: The limits keep generated code from taking minutes. The file is still ported, but a hazard or an edit that depends on a type may be missed in it.
severity: note
message: "the analysis was cut short here and in places like it: $NAME"
help: Split the function or the file, or look through the rest yourself.
