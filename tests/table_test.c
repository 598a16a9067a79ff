/* Other people's tables: each form gives the same claim, and what is unclear is refused. */
#include "godnum.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <string.h>

/* Such as "qtm from 0: 1 6 27 total 34", with claims parted by "; ", or else the message. */
static const char *reading_of_bytes(const char *text, size_t length)
{
    godnum_claims *claims = NULL;
    godnum_error error;
    const godnum_status status = godnum_claims_read(text, length, "t", &claims, &error);
    if (status != GODNUM_OK) {
        cr_assert_eq(status, GODNUM_INVALID);
        return formatted("%s", error.message);
    }
    const char *reading = "";
    for (size_t i = 0; i < claims->count; i++) {
        const godnum_claim *claim = claims->claims[i];
        reading = formatted("%s%s", reading, i == 0 ? "" : "; ");
        if (claim->metric != GODNUM_METRIC_DEFAULT)
            reading = formatted("%s%s ", reading, godnum_metric_name(claim->metric));
        reading = formatted("%sfrom %" PRIu64 ":", reading, claim->first);
        for (size_t level = 0; level < claim->levels; level++)
            reading = formatted("%s %" PRIu64, reading, claim->counts[level]);
        if (claim->total != NULL)
            reading = formatted("%s total %s", reading, claim->total);
    }
    godnum_claims_free(claims);
    return reading;
}

static void expect(const char *text, const char *reading)
{
    const char *found = reading_of_bytes(text, strlen(text));
    cr_expect_str_eq(found, reading, "%s\ngave: %s", text, found);
}

static void expect_refusal(const char *text, const char *cause)
{
    const char *found = reading_of_bytes(text, strlen(text));
    cr_expect(strncmp(found, "t:", 2) == 0 && strstr(found, cause) != NULL, "%s\ngave: %s", text,
              found);
}

/* Long samples are split across lines. NOLINTBEGIN(bugprone-suspicious-missing-comma) */

#define LEVELS "from 0: 1 9 54 321 1847 870072"

Test(table, reads_rows_under_any_separator)
{
    const char *const forms[] = {
        "# A079761\n0 1\n1 9\n2 54\n3 321\n4 1847\n5 870072\n",
        "0,1\r\n1,9\r\n2,54\r\n3,321\r\n4,1847\r\n5,870072",
        "\xEF\xBB\xBFsep=;\nd;n\n0;1\n1;9\n2;54\n3;321\n4;1.847\n5;870.072\n;\n",
        "Pocket cube, "
        "2024,,\n,,\ndepth,count,\n0,1,\n1,9,\n2,54,\n3,321,\n4,\"1,847\",\n5,\"870,072\",\n",
        "distance,count\n0,1\n1,9\n2,54\n3,321\n4,1,847\n5,870,072\n",
        "0\t1\n1\t9\n2\t54\n3\t321\n4\t1\xC2\xA0"
        "847\n5\t870\xE2\x80\xAF"
        "072\n",
        "2 x 2 x 2\nMoves Positions\n0 1\n1 9\n2 54\n3 321\n4 1 847\n5 870 072\n",
        "0 1\n1 9\n2 54\n3 321 # odd\n\n4 1,847\n5 870,072\nGod's number 11\n",
        "| d | count |\n|--:|--:|\n| 0 | 1 |\n| 1 | 9 |\n| 2 | **54** |\n| 3 | 321[1] |\n| 4 | "
        "1'847 |\n| 5 | 8,70,072 |\n",
        "0: 1\n1: 9\n2: 54\n3: 321\n4: 1_847\n5: 870_072\n",
        "Depth 0: 1 position\nDepth 1: 9 positions\nDepth 2: 54\nDepth 3: 321\nDepth 4: "
        "1847\nDepth 5: 870072\n",
        "0 & 1 \\\\\n1 & 9 \\\\\n\\hline\n2 & 54 \\\\\n3 & 321 \\\\\n4 & 1\\,847 \\\\\n5 & "
        "870{,}072 \\\\\n",
        "0.0,1.000\n1.0,9.000\n2.0,54.000\n3.0,321.000\n4.0,1847.000\n5.0,870072.000\n",
        "5 870072\n4 1847\n3 321\n2 54\n1 9\n0 1\n",
        "count,distance\n1,0\n9,1\n54,2\n321,3\n1847,4\n870072,5\n",
        "<h1>2x2x2</h1><table><tr><th>d</th><th>n</th></tr>\n<tr><td>0</td>\n<td>1</td></"
        "tr><tr><td>1<td>9"
        "<tr><td>2<td><b>54</b><tr><td>3<td>321<sup>1</"
        "sup><tr><td>4<td>1&nbsp;847<tr><td>5<td>870,072</table>",
        "0 1\n1 9\n2 54\n3 321\n4 1847\n5 870072\n6 about 1,100,000\n7 ?\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        expect(forms[i], LEVELS);
}

Test(table, tells_counts_from_other_columns)
{
    const char *const forms[] = {
        "0 1 1\n1 9 10\n2 54 64\n3 321 385\n4 1847 2232\n5 870072 872304\n",
        "0 1 1\n1 10 9\n2 64 54\n3 385 321\n4 2232 1847\n5 872304 870072\n",
        "0 1 1\n1 9 10\n2 54 65\n3 321 385\n4 1847 2232\n5 870072 872304\n",
        ",distance,count\n0,0,1\n1,1,9\n2,2,54\n3,3,321\n4,4,1847\n5,5,870072\n",
        "1,0,1\n2,1,9\n3,2,54\n4,3,321\n5,4,1847\n6,5,870072\n",
        "0 1\n1 9 9.000\n2 54 6.000\n3 321 5.944\n4 1847 5.754\n5 870072 471.073\n",
        "0;1;0,00%\n1;9;0,00%\n2;54;0,01%\n3;321;0,04%\n4;1847;0,21%\n5;870072;99,74%\n",
        "depth  mod M  positions\n0  1  1\n1  2  9\n2  5  54\n3  19  321\n4  68  1 847\n5  271  "
        "870 072\n",
        "Using sorting bfs symm.\nDist 0 cnt 1 tot 1 scnt 1 stot 1 in 1e-05\nDist 1 cnt 2 tot 3 "
        "scnt 9 stot 10\n"
        "Dist 2 cnt 5 scnt 54\nDist 3 cnt 9 scnt 321\nDist 4 cnt 68 scnt 1847\nDist 5 cnt 99 scnt "
        "870072\n1 2 3\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        expect(forms[i], LEVELS);
}

Test(table, reads_lists_of_terms)
{
    const char *const forms[] = {
        "1, 9, 54, 321, 1847, 870072",
        "1,9,54,321,1847,870072\n",
        "1 9 54 321 1847 870072\n",
        "1 9 54 321 1,847 870,072\n",
        "1, 9, 54, 321, 1,847, 870,072, ...\n",
        "1; 9; 54; 321; 1 847; 870 072\n",
        "\"1\",\"9\",\"54\",\"321\",\"1,847\",\"870,072\"\n",
        "count\n1\n9\n54\n321\n1,847\n870,072\n",
        "A079761 ,1,9,54,321,1847,870072,\n",
        "A079761: 1, 9, 54, 321, 1847, 870072\n",
        "%I A079761 #12\n%S A079761 1,9,54,321,\n%T A079761 1847,870072\n%O A079761 0,2\n",
        "A079761 Positions of the 2 X 2 X 2 cube.\n1, 9, 54, 321, 1847, 870072 (list; graph; "
        "refs)\nOFFSET\n0,2\n",
        "gap> G := Group((1,2,3),(1,2));;\ngap> GrowthFunctionOfGroup(G);\n[ 1, 9, 54, 321, \n  "
        "1847, 870\\\n072 ]\ngap> Size(G);\n872304\n",
        "growth := [1,9,54,321,1847,870072];;\n",
        "[\n  1,\n  9,\n  54,\n  321,\n  1847,\n  870072\n]\n",
        "{1, 9, 54, 321, 1847, 870072}",
        "[ [ 0, 1 ], [ 1, 9 ], [ 2, 54 ], [ 3, 321 ],\n  [ 4, 1847 ], [ 5, 870072 ] ]",
        "{0: 1, 1: 9, 2: 54, 3: 321, 4: 1847, 5: 870072}",
        "Distance\nCount\n0\n1\n1\n9\n2\n54\n3\n321\n4\n1,847\n5\n870,072\n",
        "distance,0,1,2,3,4,5\ncount,1,9,54,321,1847,870072\n",
        "| n | 0 | 1 | 2 | 3 | 4 | 5 |\n|-|-|-|-|-|-|-|\n| a(n) | 1 | 9 | 54 | 321 | 1,847 | "
        "870,072 |\n",
        "{\"counts\": [1, 9, 54, 321, 1847, \"870072\"]}",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        expect(forms[i], LEVELS);
    expect("1,2,2,2,1", "from 0: 1 2 2 2 1");
    expect("1, 2, 3,\n2, 1", "from 0: 1 2 3 2 1");
    expect("1\n2\n3\n2\n1\n", "from 0: 1 2 3 2 1");
    expect("1,9,54,321", "from 0: 1 9 54 321");
    expect("[ 1 ]", "from 0: 1");
}

/* NOLINTEND(bugprone-suspicious-missing-comma) */

Test(table, keeps_offsets_totals_and_metrics)
{
    expect("1 9\n2 54\n3 321\n", "from 1: 9 54 321");
    expect("0 1\n", "from 0: 1");
    expect("0,1\n1,9\nTotal,\"3,674,160\"\n", "from 0: 1 9 total 3674160");
    expect("0,1\n1,9\nTotal: 3,674,160\n", "from 0: 1 9 total 3674160");
    expect("d,n,cum\n0,1,1\n1,9,10\nsum,10,\n", "from 0: 1 9 total 10");
    expect("0,1\n1,9\n,10\n", "from 0: 1 9 total 10");
    expect("0,1\n1,9\nИтого,11\n", "from 0: 1 9 total 11");
    expect("count,distance\n1,0\n9,1\n10,Total\n", "from 0: 1 9 total 10");
    expect("// saved\n{\"counts\": [1.0, 9.0], \"positions\": 10}", "from 0: 1 9 total 10");
    expect("0  1\n1  9\n  --\n  10\n", "from 0: 1 9 total 10");
    expect("|0|1|50%|\n|1|1|50%|\n|**Total**|**2**|100%|\n", "from 0: 1 1 total 2");
    expect("0 1\n1 18\nTotal 43 252 003 274 489 856 000\nTotal time 3 s\n",
           "from 0: 1 18 total 43252003274489856000");
    expect("1, 9, 54\nTotal: 64\n", "from 0: 1 9 54 total 64");
    expect("puzzle,metric,distance,count\np,htm,0,1\np,htm,1,9\np,qtm,0,1\np,qtm,1,6\n",
           "htm from 0: 1 9; qtm from 0: 1 6");
    expect("n\tf\tq\n0\t1\t1\n1\t9\t6\n2\t\t27\nTotal\t10\t34\n",
           "htm from 0: 1 9 total 10; qtm from 0: 1 6 27 total 34");
    expect("d  HTM  QTM\n0    1    1\n1    9    6\n2        27\n",
           "htm from 0: 1 9; qtm from 0: 1 6 27");
}

Test(table, reads_utf16)
{
    const char text[] = "\xFF\xFE"
                        "0\0\t\0"
                        "1\0\r\0\n\0"
                        "1\0\t\0"
                        "9\0";
    cr_assert_str_eq(reading_of_bytes(text, sizeof text - 1), "from 0: 1 9");
}

Test(table, refuses_what_is_no_table)
{
    expect_refusal("", "no table");
    expect_refusal("distance,count\n", "no table");
    expect_refusal("In 1995, 3 people counted 12 levels.\n", "no table");
    expect_refusal("3674160\n", "no table");
    expect_refusal("R := (1,2,3)(4,5);\n", "no table");
    expect_refusal("{\"name\": \"cube\"}", "counts");
    expect_refusal("{\"schema\": 2, \"counts\": [1]}", "schema");
}

Test(table, refuses_two_readings)
{
    expect_refusal("0 1 1\n1 9 6\n2 54 27\n3 321 120\n", "column 2 or 3");
    expect_refusal("d,a,b\n0,1,1\n1,9,6\n2,54,27\n", "column 2 or 3");
    expect_refusal("0 1\n1 9\n2 54\n\n0 1\n1 6\n2 27\n", "t:5: distance 0 was already on line 1");
    expect_refusal("htm: 1, 9, 54\nqtm: 1, 6, 27\n", "could each be");
    expect_refusal("1, 9, 54\n1, 6, 27\n", "could each be");
    expect_refusal("1,9,54,321,1,847,9,992\n", "group of thousands");
    expect_refusal("1 9 54 321 870 072\n", "group of thousands");
    expect_refusal("0,1,1\n1,9,10\n2,54,64\n3,321,385\n4,1,847,2,232\n", "thousands");
}

Test(table, drops_no_faulty_row)
{
    expect_refusal("0 1\n1 9\n3 321\n", "distance 2 has no exact count");
    expect_refusal("0,1\n1,9\nz,54\n3,321\n", "distance 2 has no exact count");
    expect_refusal("0,1\n1,9\n2,5x4\n", "t:3: '5x4' is not a count");
    expect_refusal("0,1\n1,9\n2,-54\n", "t:3:");
    expect_refusal("0,1\n1,9\n2,\n", "t:3: a count is missing");
    expect_refusal("0,1\n1,9\n2x,54\n", "t:3:");
    expect_refusal("d,n\nO,1\n1,9\n2,54\n", "t:2:");
    expect_refusal("d,n\n0,\n1,9\n2,54\n", "t:2: a count is missing");
    expect_refusal("distance\n0\n1\n2\n3\n", "no table");
    expect_refusal("0;1\n1;9\n2;54,5\n", "t:3:");
    expect_refusal("0;1\n1;9\n2;1,88775E+06\n", "scientific notation");
    expect_refusal("0 1\n1 18446744073709551616\n", "too large");
    expect_refusal("0,1\n1,?\n2,54\n", "distance 1 has no exact count");
    expect_refusal("0,1\n1,9\nTotal,3.7E+06\n", "total");
    expect_refusal("1, 9, 54, x, 1847\n", "t:1:");
    expect_refusal("1, 9, 54,\n321, x, 9992\n", "t:2:");
    expect_refusal("1,9,,321\n", "missing");
    expect_refusal("Dist 0 cnt 1 tot 1\nDist 1 cnt x\n", "t:2:");
}

Test(table, reads_tuples_and_marked_distances)
{
    const char *const forms[] = {
        "(1, 9, 54, 321, 1847, 870072)\n",
        "array([     1,      9,     54,    321,   1847, 870072])\n",
        "[(0, 1), (1, 9), (2, 54), (3, 321), (4, 1847), (5, 870072)]\n",
        "(0, 1)\n(1, 9)\n(2, 54)\n(3, 321)\n(4, 1847)\n(5, 870072)\n",
        "0f  1\n1f  9\n2f  54\n3f  321\n4f  1,847\n5f  870,072\n",
        "0q*\t1\n1q*\t9\n2q*\t54\n3q*\t321\n4q*\t1847\n5q*\t870072\n",
        "0. 1\n1. 9\n2. 54\n3. 321\n4. 1,847\n5. 870,072\n",
        "0) 1\n1) 9\n2) 54\n3) 321\n4) 1,847\n5) 870,072\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        expect(forms[i], LEVELS);
    expect_refusal("R := (1, 2, 3);\n", "no table");
    expect_refusal("(1,2,3)\n(3,4)\n", "no table");
}

Test(table, tells_a_total_from_a_mean)
{
    expect("0\t1\n1\t9\n2\t54\nAverage\t1.828\n", "from 0: 1 9 54");
    expect("Total: 3,674,160\nd,n\n0,1\n1,9\n", "from 0: 1 9 total 3674160");
    expect("All 8 corners\nd,n\n0,1\n1,9\n", "from 0: 1 9");
    expect("d,0,1,2,3,Total\nn,1,9,54,321,385\n", "from 0: 1 9 54 321 total 385");
    expect("| d | 0 | 1 | 2 | 3 | **Sum** |\n|-|-|-|-|-|-|\n| n | 1 | 9 | 54 | 321 | 1,385 |\n",
           "from 0: 1 9 54 321 total 1385");
}
