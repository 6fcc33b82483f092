"""How a server finds the studio's kernel."""

import sys

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpec, KernelSpecManager

from studio.ui.server import kernel

CLASS_NAME = f"{__name__}.StudioKernelSpecs"


class StudioKernelSpecs(KernelSpecManager):
    """`python3` is always the studio's own, since one from some other install would lack the studio."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        if kernel_name.lower() == NATIVE_KERNEL_NAME:
            spec.argv = [sys.executable, "-Xfrozen_modules=off", "-m", kernel.__name__, "-f", "{connection_file}"]
            spec.env = {**spec.env, kernel.SAFE_PATH: "1"}
        return spec
