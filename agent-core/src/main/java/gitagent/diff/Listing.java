package gitagent.diff;

import gitagent.git.GitCommand;
import gitagent.git.Repo;
import java.util.ArrayList;
import java.util.List;

/** The first records of a read, and how many there were in all. */
public record Listing(List<String> first, int total) {
  public static Listing of(Repo repo, GitCommand command, int most) {
    List<String> first = new ArrayList<>();
    int[] total = {0};
    repo.each(
        command,
        record -> {
          if (total[0]++ < most) {
            first.add(record);
          }
        });
    return new Listing(first, total[0]);
  }
}
