# Usage, pruning and ablation of rules.
marevo_layer(study USES base genome play GSL)
