# Usage, pruning and ablation of rules, and an agent's losses.
marevo_layer(study USES base parallel level sensor genome play GSL)
