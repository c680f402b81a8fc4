id: cxx-linkage
kind: shim
summary: Brackets for the includes of ROCm's libraries.
reason: Their headers hold templates, and a project may include CUDA's inside `extern "C"`.
layer: c
code: |
  #if defined(__cplusplus)
  #define HIPPORT_BEGIN_CXX extern "C++" {
  #define HIPPORT_END_CXX }
  #else
  #define HIPPORT_BEGIN_CXX
  #define HIPPORT_END_CXX
  #endif
examples:
  match:
    - code: |
        #include <cufft.h>
      compilers: [hipcc]
  ignore: ["#include <cuda_runtime.h>"]
---
id: library-handle-tags
kind: shim
summary: The structs that the libraries' handles point to.
reason: ROCm's handles are pointers to void. These are typedefs and not macros, since variables often have such names.
layer: c
code: |
  #if !defined(HIPPORT_OWN_HANDLE_TAG)
  typedef void cublasContext, cublasLtContext, cusolverDnContext, cusolverDnParams, cusolverSpContext,
      cusolverRfCommon, gesvdjInfo, syevjInfo, cusparseContext, cusparseMatDescr, cusparseColorInfo,
      cusparseSpVecDescr, cusparseDnVecDescr, cusparseDnMatDescr;
  #endif
provides:
  [cublasContext, cublasLtContext, cusolverDnContext, cusolverDnParams, cusolverSpContext, cusolverRfCommon,
   gesvdjInfo, syevjInfo, cusparseContext, cusparseMatDescr, cusparseColorInfo, cusparseSpVecDescr,
   cusparseDnVecDescr, cusparseDnMatDescr]
examples:
  match:
    - code: |
        #include <cusparse.h>
        #include <memory>
        struct CloseSparse { void operator()(cusparseContext* handle) const { cusparseDestroy(handle); } };
        std::unique_ptr<cusparseContext, CloseSparse> own(cusparseHandle_t handle) { return {handle, CloseSparse()}; }
      compilers: [hipcc]
  ignore: ["cusparseHandle_t handle;"]
---
id: own-handle-tag
kind: shim
summary: The project has a global name that is also the tag of a library's handle.
reason: A variable can share its name with a struct, but not with a typedef.
layer: c
before-hip: true
when-declared:
  [cublasContext, cublasLtContext, cusolverDnContext, cusolverDnParams, cusolverSpContext, cusolverRfCommon,
   gesvdjInfo, syevjInfo, cusparseContext, cusparseMatDescr, cusparseColorInfo, cusparseSpVecDescr,
   cusparseDnVecDescr, cusparseDnMatDescr]
code: |
  #define HIPPORT_OWN_HANDLE_TAG
examples:
  match:
    - code: |
        #include <cublas_v2.h>
        cublasHandle_t cublasContext;
      compilers: []
  ignore: ["void open() { cublasHandle_t cublasContext; }"]
---
id: sparse-matrix-tag
kind: shim
summary: The struct that a sparse matrix's descriptor points to.
reason: It is void in ROCm 6.4, and a struct in ROCm 7.2.
layer: c++
into: cusparse.h
code: |
  using cusparseSpMatDescr = std::remove_pointer<hipsparseSpMatDescr_t>::type;
provides: [cusparseSpMatDescr]
examples:
  match:
    - code: |
        #include <cusparse.h>
        void release_matrix(cusparseSpMatDescr* matrix) { cusparseDestroySpMat(matrix); }
      compilers: [hipcc]
  ignore: ["#include <cusparse.h>"]
---
id: handle-tag-declaration
kind: rewrite
summary: A forward declaration of a library's handle becomes a typedef of void.
reason: ROCm's handles are pointers to void, and the declaration must agree with them.
pattern: [struct $TAG;, class $TAG;]
where:
  $TAG:
    [cublasContext, cublasLtContext, cusolverDnContext, cusolverDnParams, cusolverSpContext, cusolverRfCommon, gesvdjInfo,
     syevjInfo, cusparseContext, cusparseColorInfo, cusparseMatDescr, cusparseSpVecDescr, cusparseDnVecDescr,
     cusparseDnMatDescr]
  not: {inside: friend $IT}
replace: typedef void $TAG;
examples:
  match:
    - code: |
        struct cublasContext;
        typedef cublasContext* cublasHandle_t;
        #include <cublas_v2.h>
        cublasStatus_t close_blas(cublasHandle_t blas) { return cublasDestroy(blas); }
      becomes: typedef void cublasContext;
      compilers: [hipcc]
  ignore: ["struct cublasContextPool;"]
---
id: handle-tag-keyword
kind: rewrite
summary: The struct that a library's handle points to is void.
reason: ROCm's handles are pointers to void, and `struct` cannot stand before a typedef.
pattern: [struct $TAG, class $TAG]
where:
  $TAG:
    [cublasContext, cublasLtContext, cusolverDnContext, cusolverDnParams, cusolverSpContext, cusolverRfCommon, gesvdjInfo,
     syevjInfo, cusparseContext, cusparseColorInfo, cusparseMatDescr, cusparseSpVecDescr, cusparseDnVecDescr,
     cusparseDnMatDescr]
  not:
    inside: ["$IT;", "$IT {$$$} $$$;", "$IT : $$$"]
replace: void
examples:
  match:
    - code: |
        typedef struct cusolverDnContext* cusolverDnHandle_t;
        #include <cusolverDn.h>
        cusolverStatus_t close_solver(struct cusolverDnContext* solver) { return cusolverDnDestroy(solver); }
      becomes: typedef void* cusolverDnHandle_t;
      compilers: [hipcc]
  ignore: ["struct cusparseContextPool* pool;"]
---
id: handle-tag-unported
kind: lint
summary: A forward declaration of a handle whose struct has another name in ROCm.
reason: Before the library's header is included, nothing gives the tag its new name, so the two types disagree.
severity: error
names: [cusparseSpMatDescr]
where:
  inside: [struct $IT, class $IT]
message: "`struct $NAME` is not what the handle points to in ROCm"
help: Include the library's header, and use the handle's own type.
examples:
  match:
    - code: typedef struct cusparseSpMatDescr* cusparseSpMatDescr_t;
      compilers: []
  ignore: ["void release(cusparseSpMatDescr* matrix);"]
---
id: curand-tags
kind: rewrite
summary: The tags of cuRAND's generator and default state are hipRAND's.
reason: A header declares them in order to do without CUDA's headers, so no macro would reach it.
always-guard: true
names:
  curandGenerator_st: rocrand_generator_base_type
  curandDiscreteDistribution_st: rocrand_discrete_distribution_st
  curandStateXORWOW: hiprandState
examples:
  match:
    - code: |
        #include <curand.h>
        curandStatus_t close_source(struct curandGenerator_st* source) { return curandDestroyGenerator(source); }
      becomes: struct rocrand_generator_base_type* source
      compilers: [hipcc]
  ignore: ["curandGenerator_t source;"]
---
id: handle-overloads
kind: lint
summary: Two overloads or specialisations differ only in the kind of handle that they take.
reason: Most handles and descriptors of ROCm's libraries are pointers to void, so the second redefines the first.
severity: error
pattern: $NAME
where:
  $NAME:
    is-type:
      [cublasHandle_t, cublasLtHandle_t, cusolverDnHandle_t, cusolverDnParams_t, cusolverSpHandle_t, gesvdjInfo_t,
       syevjInfo_t, cusparseHandle_t, cusparseMatDescr_t, cusparseSpVecDescr_t, cusparseDnVecDescr_t, cusparseSpMatDescr_t,
       cusparseDnMatDescr_t]
  overloaded-for: |
    (?: cublas(?:Lt)? | cusolver(?:Dn|Sp) | cusparse )Handle_t | cusolverDnParams_t | (?: gesvdj | syevj )Info_t
    | cusparse(?: Mat | (?:Sp|Dn)(?:Vec|Mat) )Descr_t
message: "`$NAME` is `void*` in ROCm, as is the handle in an earlier declaration of the same name"
help: Give the two functions different names, or specialise on a tag type. That is the same to nvcc.
examples:
  match:
    - code: |
        void release(cublasHandle_t blas) { cublasDestroy(blas); }
        void release(cusparseHandle_t sparse) { cusparseDestroy(sparse); }
      compilers: []
    - code: |
        struct Close {
          void operator()(cublasHandle_t blas) const;
          void operator()(cublasLtHandle_t blas) const;
        };
      compilers: []
    - code: |
        template <> struct Close<cusolverDnHandle_t> {};
        template <> struct Close<cusparseHandle_t> {};
      compilers: []
  ignore:
    - |
      struct CloseBlas { void operator()(cublasHandle_t blas) const; };
      struct CloseSparse { void operator()(cusparseHandle_t sparse) const; };
    - |
      #if WITH_LT
      void release(cublasLtHandle_t blas);
      #else
      void release(cublasHandle_t blas);
      #endif
    - "void release(cublasHandle_t blas); void release(cufftHandle plan); void use(cusparseHandle_t sparse);"
