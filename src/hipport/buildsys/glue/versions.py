"""The releases of other tools with which the glue has been tried."""

OLDEST_PYTORCH, NEWEST_PYTORCH = (2, 4), (2, 13)
TRIED_PYTORCH = "PyTorch {}.{} to {}.{}".format(*OLDEST_PYTORCH, *NEWEST_PYTORCH)
