"""Where builds look for the CUDA toolkit."""

import re

TOOLKIT_VARIABLES = (
    *("CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDA_DIR", "CUDA_INSTALL_PATH", "CUDA_TOOLKIT_PATH"),
    *("CUDAHOME", "CUDA_TOOLKIT_ROOT_DIR", "CUDAToolkit_ROOT", "HIPPORT_TOOLKIT"),
)
TOOLKIT_PATH = re.compile(r"(?i)\"?/\S*/cuda([-/]?([\d.]+|\$[({]\w+[)}]))?/?\"?\s*")
