id: spaced-launch
kind: rewrite
summary: Launch brackets are written without spaces.
reason: nvcc accepts `<< <` and `>> >`, which some editors produce. clang does not.
neutral: true
brackets: ["<<<", ">>>"]
examples:
  match:
    - code: |
        template <class T> struct Box { T value; };
        template <class T> __global__ void clear(T* v) { *v = T(); }
        void launch(Box<int>* v, int n) { clear<Box<int>> << <n >> 8, 256 >> > (v); }
      becomes: clear<Box<int>> <<<n >> 8, 256 >>> (v);
  ignore:
    - |
      template <class T> struct Box;
      template <class T> int operator<<(int, Box<T>);
      template <class T> struct Box { friend int operator<< <T>(int, Box<T>); };
      Box<Box<Box<int>> > (*nested);
