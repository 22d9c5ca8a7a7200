package gitagent.repos;

import java.nio.file.Path;

/** A registered worktree. Its name is unique and stays the same as others come and go. */
public record RegisteredRepo(String name, Path path) {}
