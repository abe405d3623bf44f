# Exit with 0 for a right output, and with 1 and a reason for a wrong one. 3 says that the checker itself failed.
import sys
from pathlib import Path

given, output, answer = (Path(name).read_text(encoding="utf-8").split() for name in sys.argv[1:4])
if output == answer:
    sys.exit(0)

# Decide here whether `output` is right for `given` too.
print("fill in the checker", file=sys.stderr)
sys.exit(3)
