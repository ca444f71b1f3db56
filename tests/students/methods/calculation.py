"""A teacher's own formulas."""


def calculation(random):
    given = {"p": random.randint(1, 9) / 10, "hit": random.randint(60, 99) / 100, "alarm": random.randint(3, 30) / 100}
    steps = {"evidence": "p * hit + (1 - p) * alarm", "q": "p * hit / evidence", "bits": "-log2(q) * sqrt(evidence)"}

    def work(pen, n, errs):
        p, hit, alarm = map(n, given.values())
        evidence = pen("evidence", p * hit + (alarm if errs("complement-dropped") else (1 - p) * alarm))
        q = pen("q", (p if errs("factor-dropped") else p * hit) / evidence)
        surprise = -q.ln() if errs("wrong-log-base") else -(q.ln() / n(2).ln())
        pen("bits", surprise * (evidence if errs("root-omitted") else evidence.sqrt()))

    return {"given": given, "steps": [{"name": name, "formula": text} for name, text in steps.items()]}, work


METHODS = [calculation]
