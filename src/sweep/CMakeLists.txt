# Grids of runs: their plan, folder, cost and report.
marevo_layer(sweep USES base parallel level genome play store config run)
