package ropewalk.plan;

import java.util.List;
import ropewalk.ir.Statement;
import ropewalk.nest.Site;
import ropewalk.transfer.Transfer;

/**
 * A transfer in its place in the program.
 *
 * @param number its place in the plan's list, by which a run reports it
 * @param site what it serves
 * @param hoisted how many loops around the site it has been moved out of
 * @param afterwards whether it follows the site's statement, and moves what that has built
 */
public record Exchange(int number, Transfer transfer, Site site, int hoisted, boolean afterwards) {
    /** The statement that it precedes or follows. */
    public Statement anchor() {
        return hoisted == 0 ? site.statement() : site.around().get(site.around().size() - hoisted);
    }

    /** The loops and ifs that it is still in. */
    public List<Statement> around() {
        return site.around().subList(0, site.around().size() - hoisted);
    }
}
