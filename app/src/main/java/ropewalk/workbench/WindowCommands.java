package ropewalk.workbench;

/** What the menus ask of the window around them. */
interface WindowCommands {
    void openFolder();

    void quit();

    void exportProject();

    void editClusters();

    void listJobs();

    void chooseCFiles();

    void toggleSidebar();

    void togglePanel();

    void togglePresentation();

    void toggleFullScreen();

    /** To the next part of the window, or with -1 to the one before. */
    void moveFocus(int direction);

    void findCommand();
}
