# Usage, pruning and ablation of rules.
marevo_layer(study USES base level genome play GSL)
