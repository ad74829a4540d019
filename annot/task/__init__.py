"""The shared task: runs, baselines, the leaderboard and the teams' kit."""
