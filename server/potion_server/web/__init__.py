"""Routes and sockets."""

from starlette.convertors import IntegerConvertor, register_url_convertor


class _Id(IntegerConvertor):
    # Starlette's `int` takes any length, and Python raises on a few thousand digits.
    regex = "[0-9]{1,16}"


register_url_convertor("id", _Id())
