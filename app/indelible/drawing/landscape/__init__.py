"""The landscape: a coarse picture of height, moisture and depth that lies under all ink."""
