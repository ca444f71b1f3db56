"""How a problem file describes a network."""

from typing import Annotated, Literal

from pydantic import Field

from tracer.authoring import Count, Number, Options, Positive, Settings
from tracer.methods.shared.epochs import Epochs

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
    seed: Annotated[int, Field(strict=True, ge=0)] = Field(0, description="Seeds the layers that give only `units`.")

    @property
    def width(self) -> int | None:
        first = self.layers[0].w
        return len(first[0]) if first else None
