"""All that is known of older format versions. Their events become today's here, as they are read."""
