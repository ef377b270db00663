# Strategies, by ask and tell. They get outcomes or run maps, and do no input or output.
marevo_layer(search USES base parallel genome play GSL)
