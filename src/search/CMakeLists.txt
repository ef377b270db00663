# Strategies, by ask and tell. They get outcomes, and do no input or output.
marevo_layer(search USES base genome play/batch.h play/losses.h GSL)
