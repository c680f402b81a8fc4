id: unused-suppression
kind: lint
builtin: true
summary: A `hipport:` comment silences a rule that has nothing to say there.
reason: It would hide the next real finding at that place.
severity: warning
message: "`$NAME` reports nothing here, so this suppression does nothing"
help: Delete it, or move it to the line of the finding or the line above.
examples:
  match:
    - code: "int lock;  // hipport: ignore[lane-spinlock] one thread"
      compilers: []
  ignore:
    - "void f(int* lock) { while (atomicExch(lock, 1)); }  // hipport: ignore[lane-spinlock] one thread"
---
id: invalid-suppression
kind: lint
builtin: true
summary: A `hipport:` comment names no rule that exists.
reason: It silences nothing.
severity: warning
message: "this suppression does nothing: $NAME"
help: "Write `// hipport: ignore[rule-id] reason`. `hipport rule` lists the ids."
examples:
  match:
    - code: "int lock;  // hipport: ignore"
      compilers: []
  ignore: ['const char* text = "// hipport: ignore";']
