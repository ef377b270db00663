"""marevo with the libraries that Debian lacks. test/run finds or makes a Python that has them."""

import copy
import pickle
import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

ROOT = Path(__file__).resolve().parents[2]
NAME = "marevo/Mario-v0"


def hop(seen):
    return 18 + 8 * ((seen[..., 1] == 1) | (seen[..., 2] == 0))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("edition", [2009, 2010])
@pytest.mark.parametrize("observation", ["view", "v1", "v2", "reflex"])
def test_check_env(observation, edition):
    env = gymnasium.make(NAME, observation=observation, edition=edition, render_mode="rgb_array")
    check_env(env.unwrapped)
    for seed in range(6):
        ended = False
        env.reset(seed=seed)
        while not ended:
            seen, _, ended, _, _ = env.step(18 + 8 * int(env.np_random.random() < 0.8))
            assert seen in env.observation_space


@pytest.mark.parametrize("edition", [2009, 2010])
def test_rewards_add_up_to_the_fitness(package, edition):
    suite = {"edition": edition, "weight_kills": 42}
    env = gymnasium.make(NAME, difficulty=3, level_type=0, observation="v1", **suite)
    evaluator = package.Evaluator(difficulties=3, types=0, **suite)
    for row in evaluator.evaluate("forward-jump", level_seeds=range(10)).itertuples():
        seen, info = env.reset(options={"level_seed": row.level_seed})
        assert info == {"level_seed": row.level_seed, "difficulty": 3, "level_type": 0}
        total, ended = 0, False
        while not ended:
            seen, reward, ended, truncated, info = env.step(hop(seen))
            total += reward
        assert (total, info["ending"], info["steps"], truncated) == (
            row.fitness,
            row.ending,
            row.steps,
            False,
        )
    with pytest.raises(package.InputError, match="call reset"):
        env.step(0)


@pytest.mark.parametrize("seed", range(6))
def test_the_view_and_the_readings_are_those_of_a_trace(package, seed):
    level = ["--difficulty=5", "--type=1", f"--level-seed={seed}", "--view", "--explain"]
    agent = ROOT / "test/fixtures/format-2/reflex.rules"
    lines = package.call("trace", "--agent", agent, *level).splitlines()
    envs = [
        gymnasium.make(NAME, difficulty=5, level_type=1, observation=o) for o in ("view", "reflex")
    ]
    view, readings = (env.reset(options={"level_seed": seed})[0] for env in envs)
    for line in lines[:-1]:
        state, _, codes, _, decision = re.split(r" ([|#]) ", line)
        assert view["view"].ravel().tolist() == list(map(int, codes.split()))
        assert list(view["mario"][:2]) == list(np.float32(state.split()[5:7]))
        sensed = dict(pair.split("=") for pair in decision.split())
        assert list(readings) == [int(sensed[name]) for name in envs[1].unwrapped.sensors]
        view, readings = (env.step(int(sensed["keys"]))[0] for env in envs)


def test_the_vector_environment_starts_ended_worlds_anew(package):
    envs = gymnasium.make_vec(NAME, num_envs=24, observation="v1")
    assert type(envs.unwrapped).__name__ == "MarioVectorEnv"
    seen, _ = envs.reset(
        seed=1, options={"level": list(range(12)) * 2, "level_seed": [7] * 12 + [8] * 12}
    )
    totals, endings, before, episodes = np.zeros(24), [None] * 24, np.zeros(24, bool), 0
    for _ in range(1000):
        seen, rewards, ended, _, info = envs.step(hop(seen))
        assert seen in envs.observation_space
        assert not rewards[before].any()
        assert not ended[before].any()
        totals += rewards * np.equal(endings, None)
        for world in np.flatnonzero(ended):
            endings[world] = endings[world] or info["ending"][world]
        before, episodes = ended, episodes + ended.sum()
    expected = package.Evaluator().evaluate("forward-jump", level_seeds=[7, 8])
    assert list(totals) == list(expected["fitness"])
    assert endings == list(expected["ending"])
    assert episodes > 48


def test_drawn_levels_follow_from_the_seed_and_are_never_held_out():
    envs = gymnasium.make_vec(NAME, num_envs=2000, length=50)
    info = envs.reset(seed=1)[1]
    assert len(set(info["level_seed"])) == 2000
    assert 0 <= info["level_seed"].min() < info["level_seed"].max() < 2_000_000_000
    assert set(info["difficulty"]) == {1, 3, 5, 12, 16, 20}
    assert (envs.reset()[1]["level_seed"] != info["level_seed"]).all()
    assert (envs.reset(seed=1)[1]["level_seed"] == info["level_seed"]).all()


def test_a_clone_goes_on_alike_and_apart():
    env = gymnasium.make(NAME, observation="reflex", render_mode="rgb_array")
    env.reset(seed=2)
    first_frame = env.render()
    for _ in range(25):
        env.step(18)
    clones = [env.unwrapped.clone(), copy.deepcopy(env)]
    ahead = [env.step(26)[:2] for _ in range(5)]
    for clone in clones:
        np.testing.assert_equal([clone.step(26)[:2] for _ in range(5)], ahead)
    assert first_frame.shape == (240, 320, 3)
    assert (first_frame != env.render()).any()
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(env.unwrapped)


@pytest.mark.parametrize("actions", [[1, 32], [-1, 0], [2**32, 0], [1.0, 2.0], [1], None])
def test_bad_actions(package, actions):
    envs = gymnasium.make_vec(NAME, num_envs=2)
    with pytest.raises(package.InputError, match="has not been reset"):
        envs.step([0, 0])
    envs.reset()
    with pytest.raises(package.InputError):
        envs.step(actions)


def example(name, size):
    return subprocess.check_output(
        [sys.executable, ROOT / "examples/python" / name, size], text=True
    )


def test_the_pymoo_example_finds_a_front():
    front = re.findall(r"# (\d+) rules score (\d+)", example("pymoo_front.py", "6"))
    scores = [int(score) for _, score in front]
    assert len(front) > 1
    assert scores == sorted(set(scores))


def test_the_cma_example_learns():
    printed = example("cma_network.py", "8")
    means = [int(mean) for mean in re.findall(r"mean (\d+)", printed)]
    assert means[0] < 8000, "random weights score little, unless episodes are added together"
    assert means[-1] > means[0]
    assert re.search(r"forward-jump +15802", printed)


def test_text_levels():
    levels = {"flat": "M-------\nXXXXXXXX", "pit": "M-------\nXX------"}
    env = gymnasium.make(NAME, levels=levels)
    check_env(env.unwrapped)
    for name, ending in (("flat", "won"), ("pit", "pit")):
        assert env.reset(options={"level": name})[1]["level"] == name
        while not (step := env.step(2))[2]:
            pass
        assert step[4]["ending"] == ending
    envs = gymnasium.make_vec(NAME, num_envs=32, levels=levels, observation="reflex")
    assert set(envs.reset(seed=1)[1]["level"]) == set(levels)


@pytest.mark.parametrize("most_steps", [None, 40])
@pytest.mark.parametrize("observation", ["view", "v1"])
def test_the_vector_environment_does_what_the_sync_one_does(observation, most_steps):
    options = {"observation": observation, "max_episode_steps": most_steps, "time_limit": 5}
    native, sync = (
        gymnasium.make_vec(NAME, 4, mode, **options) for mode in ("vector_entry_point", "sync")
    )
    random, ends = np.random.default_rng(1), np.zeros(2, int)
    for seed in (3, [5, 9, 2, 2], None):
        np.testing.assert_equal(native.reset(seed=seed), sync.reset(seed=seed))
        for step in range(300):
            if step % 100 == 50:
                mask = np.array([True, False, False, True])
                np.testing.assert_equal(
                    *(envs.reset(options={"reset_mask": mask}) for envs in (native, sync))
                )
            actions = random.choice([18, 26, 26], 4)
            np.testing.assert_equal(stepped := native.step(actions), sync.step(actions))
            ends += np.sum(stepped[2:4], axis=1)
    assert ends[1] > 0 if most_steps or observation == "v1" else ends[0] > 0 == ends[1]


@pytest.mark.parametrize("observation", ["view", "v2", "outlook"])
def test_threads_and_the_callers_arrays_change_nothing(observation):
    plain, quick = (
        gymnasium.make_vec(NAME, 7, observation=observation, time_limit=3, threads=threads)
        for threads in (1, 3)
    )
    out, _ = quick.reset(seed=1)
    plain.reset(seed=1)
    for step, actions in enumerate(np.random.default_rng(1).choice([18, 26, 9], (120, 7))):
        quick = quick.clone() if step == 60 else quick
        stepped = quick.step(actions, out=out)
        np.testing.assert_equal(stepped, expected := plain.step(actions))
        np.testing.assert_equal(out, expected[0])


def test_an_array_that_does_not_fit_is_refused_before_the_step():
    envs = gymnasium.make_vec(NAME, 2, observation="v1")
    seen, _ = envs.reset(seed=1)
    for out in (seen[:1], seen.astype(float), np.asfortranarray(seen), seen.tolist()):
        with pytest.raises(ValueError, match=r"float32 with shape \(2, 11\)"):
            envs.step([0, 0], out=out)
    assert envs.step([0, 0])[4]["steps"].tolist() == [2, 2]
    with pytest.raises(ValueError, match="threads"):
        gymnasium.make_vec(NAME, 2, threads=0)


@pytest.mark.parametrize(("observation", "has_clock"), [("view", True), ("v1", False)])
def test_time_that_cannot_be_seen_truncates(observation, has_clock):
    env = gymnasium.make(NAME, observation=observation, time_limit=1, difficulty=0)
    env.reset(options={"level_seed": 1})
    while not any((step := env.step(0))[2:4]):
        assert step[4]["steps"] > 0
    assert (*step[2:4], step[4]["ending"]) == (has_clock, not has_clock, "time")


def test_an_older_gymnasium_is_told_what_is_needed():
    script = "import gymnasium; del gymnasium.vector.AutoresetMode; import marevo.env"
    failed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert b"needs Gymnasium 1.1 or later" in failed.stderr


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", ["view", "reflex"])
def test_a_solution_of_the_judge_wins_in_edition_2019(package, observation):
    level = ROOT / "data" / "levels" / "07-plants.txt"
    env = gymnasium.make(
        NAME, observation=observation, edition=2019, levels=level, render_mode="rgb_array"
    )
    check_env(env.unwrapped)
    env.reset()
    for key in package.judge(level)["keys"][0]:
        _, _, ended, _, info = env.step(int(key, 32))
    assert (ended, info["ending"]) == (True, "won")


def test_the_outlook_counts_on_no_wall_jump_in_edition_2019(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("sensors leap_safe\n")
    cells = np.full((15, 30), "-")
    cells[14, :3], cells[:, 6] = "X", "X"

    def steps_that_seem_safe(edition):
        env = gymnasium.make(NAME, observation=words, edition=edition, levels=cells)
        env.reset()
        for _ in range(5):
            seen = env.step(18)[0]
        return int(seen[0]), env

    foreseen, env = steps_that_seem_safe(2019)
    assert foreseen < steps_that_seem_safe(2010)[0]
    steps = 1
    while not env.step(26)[2]:
        steps += 1
    assert 0 < steps - foreseen <= 5  # he is lost a little below where the sense gives him up
