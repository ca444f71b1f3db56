"""Independent judges of an SVM, in fractions and by linear programs. Nothing here imports `tracer`."""

from fractions import Fraction
from functools import reduce

import numpy as np
from scipy.optimize import linprog
from sklearn.svm import SVC, NuSVC


def fractions(value):
    """Fails on anything that isn't an exact rational number."""
    if isinstance(value, tuple):
        return np.array([fractions(entry) for entry in value], dtype=object)
    return Fraction(value.p, value.q)


class Problem:
    """Integer rows with labels ±1, under a linear or a polynomial kernel."""

    def __init__(self, X, y, C=None, nu=None, kernel="linear", degree=2, gamma=1, coef0=0):
        self.X, self.y, self.n = np.array(X, dtype=object), np.array(y), len(y)
        self.C, self.nu = C and Fraction(C), nu and Fraction(nu)
        self.upper = Fraction(1, self.n) if nu else self.C
        self.K, self.features = self.X @ self.X.T, np.array(X, dtype=float)
        if kernel == "polynomial":
            self.K = (Fraction(gamma) * self.K + Fraction(coef0)) ** degree
            rows = np.c_[self.features, np.full(self.n, bool(coef0))]  # the monomials, up to their coefficients
            self.features = np.array([reduce(np.kron, [row] * degree) for row in rows])

    def products(self, alpha):
        return self.K @ (alpha * self.y)

    def is_separable(self):
        signed = np.c_[self.features, np.ones(self.n)] * np.c_[self.y]
        return linprog(np.zeros(signed.shape[1]), A_ub=-signed, b_ub=-np.ones(self.n), bounds=(None, None)).success

    def certify(self, alpha, b, rho):
        """Asserts the KKT conditions. Gives y × score and the slack of each row, ‖w‖², and the objective."""
        assert alpha @ self.y == 0
        assert min(alpha) >= 0
        assert self.upper is None or max(alpha) <= self.upper
        signed_scores = self.y * (self.products(alpha) + b)
        for multiplier, score in zip(alpha, signed_scores):
            assert multiplier == 0 or score <= rho
            assert multiplier == self.upper or score >= rho
        slack, norm = np.maximum(rho - signed_scores, 0), (alpha * self.y) @ self.products(alpha)
        primal, dual = norm / 2 + (self.upper or 0) * sum(slack), sum(alpha) - norm / 2
        if self.nu:
            assert min(rho, sum(alpha) - self.nu) == 0
            primal, dual = primal - self.nu * rho, -norm / 2
        assert primal == dual
        return signed_scores, slack, norm, primal

    def library_objective(self, largest_alpha):
        """The dual objective at scikit-learn's multipliers; None where libsvm can't scale its ν-SVM."""
        K, settings = self.K.astype(float), {"kernel": "precomputed", "tol": 1e-7, "max_iter": 5_000_000}
        if self.nu:
            model = NuSVC(nu=float(self.nu) * (1 - 1e-12), **settings)
        else:  # any C above the largest multiplier gives the hard margin
            model = SVC(C=float(self.C or 10 * largest_alpha), **settings)
        try:
            model.fit(K, self.y)
        except ValueError:
            if self.nu:
                return None
            raise
        signed, K = model.dual_coef_[0], K[np.ix_(model.support_, model.support_)]
        if self.nu:
            signed = signed * float(self.nu) / abs(signed).sum()
        return (0 if self.nu else abs(signed).sum()) - signed @ K @ signed / 2

    def alpha_spread(self, alpha):
        """How far multipliers that give the same w and objective can move along a random direction."""
        scale = max(alpha)
        start, direction = (alpha / scale).astype(float), np.random.default_rng(0).normal(size=self.n)
        kept = np.r_[self.features.T * self.y, [self.y], [np.full(self.n, not self.nu)]]
        total = {"A_ub": [-np.ones(self.n)], "b_ub": [-float(self.nu / scale)]} if self.nu else {}
        bounds = (0, self.upper and float(self.upper / scale))
        ends = [linprog(sign * direction, A_eq=kept, b_eq=kept @ start, bounds=bounds, **total) for sign in (1, -1)]
        return -ends[1].fun - ends[0].fun

    def b_range(self, alpha):
        """The least and greatest b at which the primal is least, given w. The unknowns are b, ρ and the slacks."""
        limits = np.c_[-self.y, np.ones(self.n), -np.eye(self.n)]
        room = (self.y * self.products(alpha)).astype(float)
        cost = np.r_[0, -float(self.n * (self.nu or 0)), np.ones(self.n)]
        bounds = [(None, None), (0, None) if self.nu else (1, 1), *[(0, None if self.upper else 0)] * self.n]
        least = linprog(cost, A_ub=limits, b_ub=room, bounds=bounds).fun
        limits, room, b = np.r_[limits, [cost]], np.r_[room, least + 1e-10], np.eye(self.n + 2)[0]
        ends = {sign: linprog(sign * b, A_ub=limits, b_ub=room, bounds=bounds) for sign in (1, -1)}
        assert all(end.status in (0, 2, 3) for end in ends.values())  # its presolve may call unbounded infeasible
        return [end.x[0] if end.success else -sign * np.inf for sign, end in ends.items()]
