"""Values as people type them, and the declarations from which every front end builds its inputs."""
