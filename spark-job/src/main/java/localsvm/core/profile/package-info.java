/** Internal. What training saw of each column, and how new rows compare with it. It holds no training row. */
package localsvm.core.profile;
