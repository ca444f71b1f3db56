"""Feed-forward networks of any depth, trained by backpropagation."""

from tracer.authoring.options import Method
from tracer.methods.network.backpropagation import network
from tracer.methods.network.marking import MARKING
from tracer.methods.network.options import NetworkOptions
from tracer.methods.shared import assess

METHOD = Method(
    "network",
    "A layered network: forward passes, and training by backpropagation",
    NetworkOptions,
    network,
    {
        "epochE.rowI.layerL.net": "the weighted sums of layer L, for row I of epoch E",
        "epochE.rowI.layerL.out": "the outputs of layer L, for row I of epoch E",
        "epochE.rowI.loss": "the loss on row I of epoch E",
        "epochE.rowI.layerL.delta": "the derivative of that loss with respect to layer L's weighted sums",
        "epochE.rowI.layerL.grad_w": "the derivative of that loss with respect to layer L's weights",
        "epochE.rowI.layerL.grad_b": "the derivative of that loss with respect to layer L's biases",
        "epochE.rowI.layerL.w": "layer L's weights after row I of epoch E",
        "epochE.rowI.layerL.b": "layer L's biases after row I of epoch E",
        "epochE.layerL.grad_w": "the mean of epoch E's gradients for layer L's weights (batch form)",
        "epochE.layerL.grad_b": "the mean of epoch E's gradients for layer L's biases (batch form)",
        "epochE.layerL.w": "layer L's weights after epoch E",
        "epochE.layerL.b": "layer L's biases after epoch E",
        "epochE.loss": "the mean of the losses met during epoch E",
        "layerL.w": "layer L's final weights, a row for each unit",
        "layerL.b": "layer L's final biases",
        "layerL.relative_w": "each unit's final weights divided by the size of its bias",
        "layerL.relative_b": "each unit's final bias divided by its size",
        "rowI.layerL.net": "the weighted sums of layer L for row I, with the final weights",
        "rowI.layerL.out": "the outputs of layer L for row I, with the final weights",
        "rowI.loss": "the loss on row I, with the final weights",
        "loss": "the mean loss over the rows, with the final weights",
        "queryQ.layerL.net": "the weighted sums of layer L for query Q",
        "queryQ.layerL.out": "the outputs of layer L for query Q",
        **assess.ROW_VALUES,
        **assess.QUERY_VALUES,
    },
    MARKING,
)
