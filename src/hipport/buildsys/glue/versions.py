"""The releases of other tools with which the glue has been tried."""

TRIED_PYTORCH = ("2.13",)
