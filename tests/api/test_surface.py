import perfectplay


def test_every_public_name_exists():
    assert all(getattr(perfectplay, name) for name in perfectplay.__all__)
