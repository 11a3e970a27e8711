"""What a file holds never acts on the terminal through an error or a warning."""

import pytest

import flambeau

FLAME = """<flame size="8 8" gamma="{gamma}"><xform weight="1" {variation}="1" coefs="1 0 0 1 0 0"/>
<palette count="1" format="RGB">FFFFFF</palette></flame>"""


@pytest.mark.parametrize("control", ["\x9b", "\u202e"])
def test_messages_hold_no_control_characters(control):
    name = f"a{control}b"
    with pytest.raises(flambeau.Error, match="a b"):
        flambeau.load(name)
    with pytest.raises(flambeau.Error, match="a b"):
        flambeau.parse(FLAME.format(gamma=name, variation="linear"))
    with pytest.warns(UserWarning, match="a b"):
        flambeau.parse(FLAME.format(gamma=4, variation=name), ignore_unknown=True)
