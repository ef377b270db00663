#!/usr/bin/env python3
"""stable-baselines3's PPO, with its own defaults, scored on the test seeds: ppo.py [STEPS]"""

import sys
from pathlib import Path

from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "analysis" / "src"))

import marevo

model = PPO("MultiInputPolicy", make_vec_env("marevo/Mario-v0", n_envs=8, seed=1), seed=1)
model.learn(int(sys.argv[1]) if sys.argv[1:] else 200_000)
policy = marevo.Policy(lambda seen: model.predict(seen)[0], batched=True)
scores = marevo.agent_scores(marevo.Evaluator().evaluate({"PPO": policy}, "forward-jump"))
print(f"{model.num_timesteps} steps", marevo.summarise(scores), sep="\n")
