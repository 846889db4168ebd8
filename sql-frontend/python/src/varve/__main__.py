"""The `varve` command."""

import os
import sys

from varve._command import VARVE


def main() -> None:
    os.execv(VARVE, [VARVE, *sys.argv[1:]])


if __name__ == "__main__":
    main()
