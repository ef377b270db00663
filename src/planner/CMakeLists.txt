# v2's and v3's actions, and A*. They know the game's physics, but never its world.
marevo_layer(planner USES base game sensor NEVER game/world.h)
