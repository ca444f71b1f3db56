"""The margins and kernels that an SVM may have."""

from typing import Annotated, Literal

from pydantic import Field

from tracer.authoring import Count, Dataset, InputError, NotNegative, Positive, option
from tracer.core.errors import counted
from tracer.core.numbers import divide
from tracer.methods.shared import selection

MOST_ROWS = 500

_KERNELS_OF = {
    "degree": ["polynomial"],
    "coef0": ["polynomial"],
    "gamma": ["polynomial", "rbf"],
    "length": ["spectrum"],
}


class SvmOptions(selection.FoldOptions):
    C: selection.OneOrMore[Positive] | None = Field(
        None, description="The price of slack. A list is cross-validated. With neither C nor nu, the margin is hard."
    )
    nu: Positive | None = Field(
        None, description="In place of C: the least share of the rows that are support vectors."
    )
    kernel: Literal["linear", "polynomial", "rbf", "spectrum"] = Field(
        "linear", description="x·z; (gamma x·z + coef0)^degree; exp(−gamma ‖x − z‖²); or shared substrings of a text."
    )
    degree: Annotated[Count, Field(le=10)] = Field(2, description="The polynomial kernel's power.")
    gamma: Positive = Field(1, description="The scale of the polynomial and rbf kernels.")
    coef0: NotNegative = Field(0, description="The polynomial kernel's constant.")
    length: Count = Field(2, description="The length of the substrings that the spectrum kernel counts.")

    @property
    def reads_strings(self) -> bool:
        return self.kernel == "spectrum"

    def check(self, data: Dataset) -> None:
        sizes = list(map(len, data.split()))
        if sum(sizes) > MOST_ROWS:
            raise InputError(
                f"there are {sum(sizes)} rows, and an SVM takes up to {MOST_ROWS}. Use a sample.", "[data]"
            )
        if self.C and self.nu:
            raise InputError("both C and nu are given. Keep one of them.", "[options]")
        if self.nu and self.nu > (largest := divide(2 * min(sizes), sum(sizes))):
            fault = f"one class has only {min(sizes)} of the {sum(sizes)} rows"
            raise InputError(f"{fault}, so the largest feasible nu is {largest}. Use that or less.", option("nu"))
        for name, kernels in _KERNELS_OF.items():
            if self.kernel not in kernels and getattr(self, name) != type(self).model_fields[name].default:
                mend = f'Remove it, or set kernel = "{kernels[-1]}".'
                raise InputError(f"the {self.kernel} kernel has no {name}. {mend}", option(name))
        if self.kernel == "spectrum" and len(data.features) > 1:
            fault = f"the spectrum kernel reads one text, but there are {counted(len(data.features), 'feature')}."
            raise InputError(f"{fault} Name one in `features`.", option("kernel"))
