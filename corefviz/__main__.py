import sys

from corefviz.cli.main import main

sys.exit(main())
