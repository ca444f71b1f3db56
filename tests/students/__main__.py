"""Counts how the marker does on many scripts. In tests/: python -m students [SCRIPTS-A-METHOD] [METHOD…]"""

import sys
from collections import Counter

from students.methods import METHODS
from students.scripts import Case

counts = Counter()
for method in sys.argv[2:] or METHODS:
    for seed in range(int(sys.argv[1]) if sys.argv[1:] else 100):
        case = Case(method, seed)
        lost, accepted, planted = case.lost(), case.accepts_five_percent_off(), case.blamed_for_a_slip()
        misblamed = planted is not None and planted[1] != [planted[0]]
        counts.update({"sound scripts": 1, "of which lost a mark": bool(lost)})
        counts.update({"answers 5% off": accepted is not None, "of which were accepted": bool(accepted)})
        counts.update({"planted slips": planted is not None, "of which weren't blamed alone": misblamed})
        if lost or accepted or misblamed:
            print(
                method,
                seed,
                case.habit,
                lost or "",
                "accepted 5% off" * bool(accepted),
                planted if misblamed else "",
                flush=True,
            )
print(*(f"{int(count)} {name}" for name, count in counts.items()), sep="\n")
