"""Characters with joints: their bodies, poses, faces and clothes."""
