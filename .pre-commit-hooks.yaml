# Both are serial, since every run shares the generated header.
- id: hipport-check
  name: hipport check
  description: Fail if the AMD port has fallen behind the CUDA sources, or has errors that need a person.
  entry: hipport check
  language: python
  require_serial: true
  files: &sources (?i)(\.(cu|hip|cuh|cuhpp|cuinc|cuinl|hcu|c|cc|cpp|cxx|c\+\+|h|hh|hpp|hxx|h\+\+|inc|inl|ipp|tcc|tpp|txx)(\.in)?|\.(cmake(\.in)?|mk|mak|make|makefile|py|sh)|\.(ipynb|pyx|pxd|go|rs|cuf|f|f90|jl|m|lua|java|kt|scala|cs|ptx|cubin|fatbin|cu\.j2|cu\.jinja)|requirements[^/]*\.txt|(^|/)(pyproject\.toml|setup\.cfg|Cargo\.toml|CMakePresets\.json)|(^|/)(CMakeLists\.txt|(GNU)?Makefile([._-][^/]*)?|meson\.(build|options)|go\.mod|meson_options\.txt|configure(\.ac)?|SCons(truct|cript)|MANIFEST\.in))$
- id: hipport-convert
  name: hipport convert
  description: Bring the AMD port up to date, and fail until the result is staged.
  entry: hipport convert --require-tracked
  language: python
  require_serial: true
  files: *sources
