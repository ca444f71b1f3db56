"""How a problem file describes a network."""

from typing import Annotated, Literal

from pydantic import Field

from tracer.authoring import Count, NotNegative, Number, Options, Positive, Settings
from tracer.methods.shared.linear.training import Epochs

MOST_UNITS = 50
MOST_LAYERS = 10


class LayerOptions(Settings):
    w: Annotated[list[list[Number]], Field(min_length=1, max_length=MOST_UNITS)] | None = Field(
        None, description="The weights, a row for each unit."
    )
    b: list[Number] | None = Field(None, description="The biases, one for each unit. Zeros if only `w` is given.")
    units: Annotated[Count, Field(le=MOST_UNITS)] | None = Field(
        None, description="In place of w and b: how many units. Their weights are drawn from `seed`."
    )
    activation: Literal["sigmoid", "tanh", "relu", "linear", "softmax", "step"] = Field(
        "sigmoid", description="What each unit does to its weighted sum."
    )
    threshold: Number = Field(0, description="A step unit gives 1 above this, and otherwise 0.")
    links: list[list[Literal[0, 1]]] | None = Field(None, description="The shape of w, with 0 for no connection.")
    bias_input: Number = Field(1, description="The constant input that the biases weigh.")


class NetworkOptions(Options):
    layers: list[LayerOptions] = Field(
        min_length=1,
        max_length=MOST_LAYERS,
        description="An [[options.layers]] table for each layer; see `tracer new network`.",
    )
    rate: Positive = Field(1, description="The learning rate.")
    momentum: NotNegative = Field(0, description="The share of each weight's last change that is added to its next.")
    weight_decay: NotNegative = Field(0, description="This times each weight, but no bias, is added to its gradient.")
    epochs: Epochs = Field(1, description="How many passes through the rows. 0 only predicts.")
    form: Literal["online", "batch"] = Field(
        "online", description="Update after each row, or once an epoch by the mean gradient."
    )
    loss: Literal["half-squared", "squared", "cross-entropy"] = Field(
        "half-squared", description="The loss on one row, summed over the outputs."
    )
    train_bias: bool = Field(True, description="Whether the biases are updated too.")
    hidden_gradient: Literal["chain-rule", "without-output-weight"] = Field(
        "chain-rule", description="The true gradient, or the variant that leaves out the next layer's weights."
    )
    delta: Literal["gradient", "negative-gradient"] = Field(
        "gradient", description="Whether δ is the error's derivative in a unit's sum, or minus that."
    )
    seed: Annotated[int, Field(strict=True, ge=0)] = Field(0, description="Seeds the layers that give only `units`.")

    def idle_keys(self) -> dict[str, str]:
        idle = {} if any(layer.units for layer in self.layers) else {"seed": "where every layer's weights are given"}
        of_training = ("rate", "momentum", "weight_decay", "form", "train_bias", "hidden_gradient", "delta")
        return idle if self.epochs else idle | dict.fromkeys(of_training, "with `epochs = 0`")

    @property
    def is_downhill(self) -> bool:
        """Whether δ points the way that the weights move."""
        return self.delta == "negative-gradient"

    @property
    def names_changes(self) -> bool:
        """Whether an update is written in two steps: Δw, and then w + Δw."""
        return bool(self.momentum) or self.is_downhill

    @property
    def width(self) -> int | None:
        first = self.layers[0].w
        return len(first[0]) if first else None
