"""Works out, without running a build, what its command needs for the GPU code to be compiled."""
