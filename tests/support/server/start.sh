#!/usr/bin/env bash
# A real sshd and a real one-node Slurm on loopback, until the standard input closes.
#
# It runs as the first process of mount, process and host-name namespaces of its own. So its accounts,
# its /etc files and all that it writes exist nowhere else, and whatever it has started dies with it.
#
#   start.sh FOLDER SSH_PORT CONTROLLER_PORT NODE_PORT [TOOLKIT]
#
# FOLDER has key.pub, host-key and password. TOOLKIT appears where only a set-up command can find it.
set -euo pipefail
[[ $$ == 1 ]] || { echo 'This must be started through unshare.' >&2; exit 1; }
given=$1 ssh_port=$2 controller_port=$3 node_port=$4 toolkit=${5:-}
export PATH=/usr/sbin:/usr/bin:/sbin:/bin
hostname localhost
mount -t tmpfs -o mode=755 run /run
site=/run/site
mkdir -p $site/{etc,home,slurm,spool} /run/{sshd,munge}
cp -r "$given" $site/given
chmod -R a+rX $site/given
install -m 600 "$given/host-key" $site/etc/host-key
install -d -m 1777 $site/signals
cover() { mount --bind "$1" "$2"; }

for nvrtc in "$toolkit"/lib{64,}/libnvrtc.so; do
  [[ -e $nvrtc && ! -d $site/toolkit ]] || continue
  mkdir -p $site/toolkit/lib
  cover "$(dirname "$(realpath "$nvrtc")")" $site/toolkit/lib
done

# The server has no Node.js, no compiler and no toolkit.
for program in /usr{,/local}/bin/{node,nodejs,cc,c++,gcc,g++,nvcc,clang,clang-[0-9]*}; do
  if [[ -e $program ]]; then cover /dev/null "$program"; fi
done
for folder in /usr/local/cuda /opt/cuda /usr/lib/llvm-* /etc/profile.d; do
  if [[ -d $folder ]]; then mount -t tmpfs empty "$folder"; fi
done

hash=$(openssl passwd -6 -in "$given/password")
grep -E '^(sshd|nobody):' /etc/passwd >$site/etc/passwd
uid=61000
for name in root learner newcomer noisy full guarded; do
  id=$([[ $name == root ]] && echo 0 || echo $((uid)))
  uid=$((uid + 1))
  echo "$name:x:$id:$id::$site/home/$name:/bin/bash" >>$site/etc/passwd
  echo "$name:x:$id:" >>$site/etc/group
  echo "$name:$hash:20000::::::" >>$site/etc/shadow
  install -d -o "$id" -g "$id" "$site/home/$name"
  if [[ $name == full ]]; then mount -t tmpfs -o "size=1m,uid=$id,mode=755" home $site/home/full; fi
done
cat >$site/home/noisy/.bashrc <<'END'
echo 'Content-Length: 12'; echo; printf 'Your quota is at 93%% \377\0'; echo 'A warning' >&2
END
cp $site/home/noisy/.bashrc $site/home/noisy/.bash_profile
echo 'Welcome to the teaching cluster.' >$site/etc/banner
printf '%s required pam_unix.so nodelay\n' auth account >$site/etc/pam
for file in passwd group shadow; do cover $site/etc/$file /etc/$file; done
cover $site/etc/pam /etc/pam.d/sshd

cat >$site/etc/sshd_config <<END
ListenAddress 127.0.0.1:$ssh_port
HostKey $site/etc/host-key
PidFile none
UsePAM yes
StrictModes no
AuthorizedKeysFile $site/given/key.pub
AuthenticationMethods publickey
Match User noisy
  Banner $site/etc/banner
Match User guarded
  AuthenticationMethods password,keyboard-interactive
END

mount -t tmpfs slurm /etc/slurm
cat >/etc/slurm/slurm.conf <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$controller_port
SlurmdPort=$node_port
SlurmUser=root
StateSaveLocation=$site/slurm
SlurmdSpoolDir=$site/spool
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=sched_interval=1,sched_min_interval=0,batch_sched_delay=0
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3
PartitionName=teaching Nodes=localhost Default=YES PriorityTier=1
PartitionName=urgent Nodes=localhost PriorityTier=2 PreemptMode=OFF
END
(umask 077 && head -c 64 /dev/urandom >$site/etc/munge.key)
munged --force --key-file=$site/etc/munge.key --{log-file=$site/munge.log,seed-file=$site/munge.seed}
slurmctld -L $site/slurmctld.log
slurmd -L $site/slurmd.log
/usr/sbin/sshd -f $site/etc/sshd_config -E $site/sshd.log
for _ in $(seq 600); do
  [[ $(sinfo --noheader --partition=teaching --format=%t) == idle ]] && { echo ready; cat >/dev/null; exit; }
  sleep 0.2
done
tail $site/*.log >&2
exit 1
