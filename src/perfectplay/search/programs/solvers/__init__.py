"""The solvers of exported programs. They are never called here: `driver` puts their source together with a game's.

They keep to the Python of 3.8, which judges have, and to what can be translated. `game` is the tuple of the parameters
on which play depends. A name in capitals is a constant, whose value `driver` fills in.
"""
