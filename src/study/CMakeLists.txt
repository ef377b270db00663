# Usage, pruning and ablation of rules.
marevo_layer(study USES base parallel level genome play GSL)
