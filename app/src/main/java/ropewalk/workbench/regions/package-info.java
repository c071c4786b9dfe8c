/** The view models of the stages of an imperative program. They hold no controls. */
package ropewalk.workbench.regions;
