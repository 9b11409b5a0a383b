"""Gives Hatch the dependencies, without CEL on a system that could not install it, such as Alpine or Amazon Linux 2."""

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import sys_tags

CEL_PLATFORMS = {"manylinux_2_27_x86_64", "manylinux_2_26_aarch64", "macosx_10_15_x86_64", "macosx_11_0_arm64"}
CEL_PLATFORMS |= {"win_amd64"}


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict) -> None:
        # A free-threaded Python has an ABI of its own.
        has_wheel = any(tag.platform in CEL_PLATFORMS and tag.abi == tag.interpreter for tag in sys_tags())
        needed = self.config["dependencies"]
        metadata["dependencies"] = [each for each in needed if has_wheel or not each.startswith("cel-expr-python")]
