"""A teacher's own formulas."""


def calculation(random):
    given = {"p": random.randint(1, 9) / 10, "hit": random.randint(60, 99) / 100, "alarm": random.randint(3, 30) / 100}
    steps = {"evidence": "p * hit + (1 - p) * alarm", "q": "p * hit / evidence", "bits": "-log2(q) * sqrt(evidence)"}

    def work(pen, n):
        p, hit, alarm = map(n, given.values())
        evidence = pen("evidence", p * hit + (1 - p) * alarm)
        pen("bits", -(pen("q", p * hit / evidence).ln() / n(2).ln()) * evidence.sqrt())

    return {"given": given, "steps": [{"name": name, "formula": text} for name, text in steps.items()]}, work


METHODS = [calculation]
