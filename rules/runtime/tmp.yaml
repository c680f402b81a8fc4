id: runtime-api
kind: alias
summary: x
reason: x
names: {cudaGetLastError: hipGetLastError, cudaMemcpyFromSymbol: hipMemcpyFromSymbol, cudaMemcpyToSymbol: hipMemcpyToSymbol, cudaDeviceProp: hipDeviceProp_t, cudaDevAttrWarpSize: hipDeviceAttributeWarpSize, cudaSuccess: hipSuccess, cudaMalloc: hipMalloc, cudaFree: hipFree, cudaMemcpy: hipMemcpy, cudaMemcpyHostToDevice: hipMemcpyHostToDevice, cudaMemcpyDeviceToHost: hipMemcpyDeviceToHost, cudaDeviceSynchronize: hipDeviceSynchronize}
