/* It declares only functions, which need no declaration to be left where they are. */
