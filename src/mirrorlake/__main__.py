"""python -m mirrorlake"""

import sys

from mirrorlake.cli import main

sys.exit(main())
