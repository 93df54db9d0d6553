import json

import pytest
from support.wire import GRUNTS, SHORT, serving

import supertrooper as st


async def test_values_as_data_are_what_a_client_in_another_language_holds():
    async with serving(seed=1) as site:
        ada, _ = await site.pair()
        await ada.choose("play")
    game = st.Game([GRUNTS] * 2, rules=SHORT, seed=1)
    first = game.decision
    game.choose(next(option for option in first.options if option.kind == "play"))

    data = st.to_data({"view": game.view(ada.seat), "events": game.events(ada.seat)})

    assert data == json.loads(json.dumps(data)) == {"view": ada.view, "events": ada.events}
    assert st.to_data(first)["options"][0] == st.to_data(first.options[0]) == {"kind": "end_turn"}


@pytest.mark.parametrize("value", [st.Game([GRUNTS] * 2, rules=SHORT), GRUNTS, object()], ids=type)
def test_what_has_no_wire_form_is_refused(value):
    with pytest.raises(st.InputError, match=type(value).__name__):
        st.to_data(value)
