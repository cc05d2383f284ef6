"""Files that only the user who runs the bot can read."""

import errno
import getpass
import os
import subprocess
import sys
from pathlib import Path


def make_private(path: Path) -> None:
    """Raises `OSError` if it cannot be done."""
    if sys.platform == "win32":
        _replace_access_list(path)
    elif path.stat().st_mode & 0o077:
        path.chmod(0o600)


def _replace_access_list(path: Path) -> None:
    """Windows ignores a file's mode."""
    icacls = Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "System32", "icacls.exe")
    user = "\\".join(filter(None, [os.environ.get("USERDOMAIN"), getpass.getuser()]))
    command = [str(icacls), str(path), "/inheritance:r", "/grant:r", f"{user}:F"]
    if subprocess.run(command, capture_output=True, check=False).returncode:
        raise OSError(errno.EPERM, "Windows would not make the file private", str(path))
