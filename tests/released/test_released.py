import json

from tests.released import engine_names, shapes
from tests.released.lesson import hear_a_lesson


def test_every_released_name_of_the_engine_can_be_used_as_it_was():
    released = engine_names.FIXTURE.read_text("utf-8").splitlines()
    broken = list(engine_names.breaks(released))
    assert not broken, "\n".join(broken)


async def test_every_released_field_is_still_sent_with_its_type(server):
    released = json.loads(shapes.FIXTURE.read_text("utf-8"))
    broken = list(shapes.breaks(released, shapes.shapes_of(await hear_a_lesson(server))))
    assert not broken, "\n".join(broken)
