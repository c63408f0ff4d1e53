"""Asks ONNX's shape inference, in strict mode, about one call in optable's JSON form."""

from typing import Any

import numpy
from onnx import AttributeProto, ModelProto, TensorProto, defs, helper, numpy_helper, shape_inference

Json = dict[str, Any]


def element_type(name: str) -> int:
    return TensorProto.DataType.Value(name.upper())


def make_attribute(declared: defs.OpSchema.Attribute, value: Any) -> AttributeProto:
    kind = int(declared.type)
    if kind == AttributeProto.INT and isinstance(value, str):
        # ONNX writes a data type as its number.
        value = element_type(value)
    elif kind == AttributeProto.FLOAT:
        value = float(value)
    elif kind == AttributeProto.TENSOR:
        # The definitions take this as an input, of which only the type and shape matter.
        value = TensorProto(data_type=element_type(value["dataType"]), dims=value["shape"])
    return helper.make_attribute(declared.name, value, attr_type=kind)


def make_constant(name: str, tensor: Json) -> TensorProto:
    dtype = helper.tensor_dtype_to_np_dtype(element_type(tensor["dataType"]))
    return numpy_helper.from_array(numpy.array(tensor["value"], dtype).reshape(tensor["shape"]), name)


def operands(schema: defs.OpSchema, args: Json) -> list[tuple[str, Json | None]]:
    """The node's inputs in order. One that is left out has an empty name, unless none follows it."""
    found: list[tuple[str, Json | None]] = []
    for declared in schema.inputs:
        given = args.get(declared.name)
        if isinstance(given, list):
            found += [(f"{declared.name}_{index}", tensor) for index, tensor in enumerate(given)]
        else:
            found.append((declared.name if given else "", given))
    while found and found[-1][1] is None:
        found.pop()
    return found


def output_names(schema: defs.OpSchema, vector: Json) -> list[str]:
    """A rejected call asks for as little as it may, so that ONNX doesn't reject it for an output."""
    count = max(schema.min_output, 1) if vector["expect"] == "error" else len(vector["expect"])
    if schema.name == "Attention" and "nonpad_kv_seqlen" in vector["args"]:
        # Such a call may not ask for the caches, although an answer lists every optional output.
        count = 1
    return [f"result_{index}" for index in range(count)]


def make_model(vector: Json) -> ModelProto:
    schema = defs.get_schema(vector["op"])
    args = vector["args"]
    inputs = operands(schema, args)
    outputs = output_names(schema, vector)
    node = helper.make_node(schema.name, [name for name, _ in inputs], outputs)
    node.attribute.extend(
        make_attribute(declared, args[name]) for name, declared in schema.attributes.items() if name in args
    )

    graph = helper.make_graph([node], "call", [], [helper.make_empty_tensor_value_info(name) for name in outputs])
    for name, tensor in inputs:
        if tensor is None:
            continue
        if "value" in tensor:
            graph.initializer.append(make_constant(name, tensor))
        else:
            graph.input.append(helper.make_tensor_value_info(name, element_type(tensor["dataType"]), tensor["shape"]))
    return helper.make_model(graph)


def infer(vector: Json) -> Json:
    """Gives {"rejected": why} or {"outputs": […]}. A type, shape or dimension that ONNX leaves open is None."""
    model = make_model(vector)
    try:
        inferred = shape_inference.infer_shapes(model, check_type=True, strict_mode=True)
    except shape_inference.InferenceError as error:
        return {"rejected": " ".join(str(error).split())}

    outputs = []
    for output in inferred.graph.output:
        tensor = output.type.tensor_type
        shape = [dimension.dim_value if dimension.HasField("dim_value") else None for dimension in tensor.shape.dim]
        outputs.append({
            "dataType": TensorProto.DataType.Name(tensor.elem_type).lower() if tensor.elem_type else None,
            "shape": shape if tensor.HasField("shape") else None,
        })
    return {"outputs": outputs}
